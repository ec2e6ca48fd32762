# The README's picture. It takes the Pulumi CLI and Python 3.11, so `make generate` leaves it alone.

.PHONY: picture

picture: build cli $(VENV) ## Draw docs/preview.svg from a preview on the sandbox
	PATH="$(TOOLS):$$PATH" $(VENV_BIN)/python tools/picture/picture.py $(VERSION) docs/preview.svg
