"""The stages that are traced into `reader.tflite`: numpy functions of fixed-shape arrays, with no `if` on a value."""
