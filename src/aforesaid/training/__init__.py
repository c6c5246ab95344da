"""Training and exporting models: the only package that needs PyTorch."""
