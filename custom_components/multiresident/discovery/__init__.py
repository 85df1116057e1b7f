"""What set-up proposes, from the registries."""
