//! Codes 640 to 669: tasks.

codes! {
    640 INVALID_CONTRACT FixCall "these are not valid terms for a task";
    641 WRONG_PARTY Discard "the task is between other people; check its requester and its worker";
    642 WRONG_CONTRACT Discard "this belongs to another contract; check which contract was passed";
    643 ISOLATION_DOWNGRADE Discard "the isolation is below what the contract requires; use a stronger sandbox";
    644 USAGE_UNKNOWN Discard "the receipt leaves out an amount that the contract limits; report that amount";
    645 OVER_BUDGET Discard "this is more than the budget allows; stay within it, or ask for more";
    646 USAGE_DECREASED FixCall "the reported time or an amount went down; report the totals since the task began";
    647 TASK_EXPIRED FixCall "the task's deadline has passed; request a new task";
    648 TASK_NOT_RUNNING FixCall "the task has not started, or has ended; read its status";
    649 UNKNOWN_TASK FixCall "there is no task with this id; list the tasks to find it";
    650 TASK_SETTLED FixCall "the task was already confirmed or has ended; read its outcome";
    651 STALE_REVISION FixCall "this is not the task's current revision; read its status, and use the revision there";
    652 CONSENT_REQUIRED AskPerson "both people must approve this revision of the task before it starts; wait for them";
}
