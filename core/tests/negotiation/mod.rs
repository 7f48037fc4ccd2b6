//! Two agents that trade proposals, and their people who ratify.

mod agreed;
mod crossings;
mod endings;
mod isolation;
mod lying_negotiator;
mod turns;
