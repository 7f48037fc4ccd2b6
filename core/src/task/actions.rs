//! The gate's questions about delegation.

use crate::wallet::Action;

pub(crate) const ACTIONS: &[Action] = &[];
