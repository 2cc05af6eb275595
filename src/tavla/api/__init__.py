"""What the server and a device share in answering the client: requests, refusals and secrets."""
