"""What the demonstrations share. The people and the relay are those of ffi/interop."""
