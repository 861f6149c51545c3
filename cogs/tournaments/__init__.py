"""What card nights and exercises share on Discord."""
