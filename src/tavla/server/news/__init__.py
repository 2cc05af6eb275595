"""Message delivery to WebSocket clients and between server processes."""
