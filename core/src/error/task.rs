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
    653 NOT_OFFERED RetryLater "the worker does not offer this capability; check its name, or ask them to offer it";
    654 GRANT_DECLINED Discard "the worker's person declined to grant this; talk to them, and wait a minute before asking again";
    655 GRANT_UNANSWERED RetryLater "the request for a grant had no answer by the task's deadline; delegate again with a later one";
    656 TASK_NOT_TAKEN Discard "the worker's agent refused a message about this task; ask its person to upgrade Handfast";
    657 TASK_CANCELLED Discard "the task was called off; delegate a new one if it is still wanted";
    658 TASK_FAILED Discard "the worker ran the task and it failed; read its value, where the worker may say why";
    659 WRONG_VALUE Discard "the task's value is missing, or is not the one that its receipt names; ask the worker";
    660 TASK_INTERRUPTED RetryLater "this agent was restored from a backup before the task started; delegate it again";
    661 OUTCOME_UNKNOWN Discard "the contact has not said what became of the task or request, so it may have run; ask them before you repeat it";
}
