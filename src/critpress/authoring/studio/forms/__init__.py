"""Forms for the party, weapons, foes and encounters, made from their schemas and the systems' inputs."""
