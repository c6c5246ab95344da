"""Loading a model, running it and decoding what it predicts."""
