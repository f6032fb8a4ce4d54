"""Run numpy code on stand-in arrays, and write what it did as a TFLite file."""
