//! Guards for a host that runs work.
