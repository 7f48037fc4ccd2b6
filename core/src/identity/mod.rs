//! Roots, leaves and chains.
