//! Tasks that have finished, and their way out of memory.

use super::Delegation;
use super::records::{Name, Task};
use crate::agreement::Agreements;
use crate::archive::{Body, Finished, Matter, TASK, context_name};
use crate::consent::confirmed::About;
use crate::engine::Engine;
use crate::identity::RootId;
use crate::store::Kind;
use crate::task::{TaskState, TaskStatus};

impl Delegation {
    pub(super) fn finished_tasks(&self, engine: &Engine, agreements: &Agreements) -> Vec<Finished> {
        let finished = |name, context, may_have_run| {
            let mut thing = Finished::new(Matter::Task, name, context);
            thing.entry.may_have_run = may_have_run;
            thing
        };
        let ended = self.tasks.all().filter(|it| it.has_ended() || it.is_given_up(engine.now));
        let ended = ended.map(|task| {
            let TaskStatus { requester, context, state, contract, .. } = &task.status;
            let may_have_run = !matches!(state, TaskState::Cancelled | TaskState::Expired);
            Finished {
                people: vec![task.peer(engine.root())],
                unasked_by: Some(*requester).filter(|it| *it != engine.root() && !may_have_run),
                size: contract.len() + task.detail.value.as_ref().map_or(0, |it| it.as_str().len()),
                ..finished(task.name(), context, may_have_run)
            }
        });
        // Release 0.1.0 forgot tasks, and kept only the consent to them.
        let consents = agreements.contexts().filter(|context| context.starts_with(TASK));
        let forgotten = consents.filter_map(|context| {
            let name = context_name(context);
            self.tasks.get(&name).is_none().then(|| finished(name, context, true))
        });
        ended.chain(forgotten).collect()
    }

    pub(super) fn take_out_task(&mut self, engine: &Engine, name: &Name, body: &mut Body) {
        let Some(task) = self.tasks.take(name) else { return };
        body.add(engine.blind(Kind::Task, name), &*task);
        body.add(engine.blind(Kind::TaskDetail, name), &(*name, task.detail));
    }

    pub(super) fn visit_own_documents(
        &self,
        own: RootId,
        only: Option<&Name>,
        visit: &mut dyn FnMut(About, &str),
    ) {
        let visit_task = |task: &Task| {
            let &TaskStatus { requester, worker, .. } = &task.status;
            if requester == own {
                visit(About::Contract { worker }, &task.status.contract);
            } else if let Some(receipt) = &task.status.receipt {
                visit(About::Receipt { requester }, receipt);
            }
        };
        match only {
            Some(name) => self.tasks.get(name).into_iter().for_each(visit_task),
            None => self.tasks.all().for_each(visit_task),
        }
    }
}
