"""Result JSON, format 1."""
