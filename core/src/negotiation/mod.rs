//! Negotiation under a budget.
