//! First contact: by code, invite and card, through a relay that lies.

mod codes;
mod endings;
mod halves;
mod hostile_relay;
mod links;
mod schedules;
mod strangers;
mod waiting;
