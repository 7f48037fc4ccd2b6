//! Codes 600 to 699: grants, request proofs, tasks and guards.

codes! {}
