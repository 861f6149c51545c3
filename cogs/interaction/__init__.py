"""What every command and button goes through: the router, the request and shared steps."""
