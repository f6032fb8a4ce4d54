"""TFLite conversion, the kit for app developers, and the phone app."""
