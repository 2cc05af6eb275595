"""Tables, their store and the routes to them. `static/` is the browser client."""
