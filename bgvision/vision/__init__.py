"""From a photo to a reading, one stage a file. Internal: the public names are in `bgvision`."""
