"""Tables, their store and the routes to them."""
