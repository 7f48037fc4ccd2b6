//! Text that a peer wrote.
