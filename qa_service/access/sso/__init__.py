"""Single sign-on through OpenID Connect, with the provider's groups mapped to roles."""
