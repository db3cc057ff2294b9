"""Reads the schemes' manifests in firmware/, and writes the code that follows from them."""
