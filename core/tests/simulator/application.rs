//! What a person and their application do whenever they are online.

use handfast::*;

use super::host::{Host, secret};
use super::ledger::content_of;
use super::world::{NAMES, World, chance};

impl World {
    pub fn attend(&mut self, who: usize) {
        self.fetch_files(who);
        let host = &mut self.hosts[who];
        let is_due = std::mem::take(&mut host.process.is_renewal_due);
        if is_due || host.is_attentive && host.skew == 0 && !host.has_good_leaf() {
            self.tell(format_args!("{} has to renew", NAMES[who]));
            self.renew(who, &self.hosts[who].newest_chain.address().clone());
        }
        while self.hosts[who].is_attentive
            && let Some(prompt) = self.hosts[who].process.prompts.pop()
        {
            self.answer(who, &prompt);
        }
        self.see_to_dealings(who);
    }

    /// Only a wrong clock may stop it.
    pub fn renew(&mut self, who: usize, address: &Address) {
        if self.hosts[who].agent.chain().address() != address {
            self.end_pairings(who);
        }
        let renewed =
            self.hosts[who].next_leaf(&mut self.random, address).and_then(|(chain, key)| {
                self.call(who, |agent, now| agent.renew(now, chain.clone(), key.clone()))
                    .map(|()| chain)
            });
        match renewed {
            Ok(chain) => self.hosts[who].newest_chain = chain,
            Err(_) if self.hosts[who].skew != 0 => {}
            Err(error) => self.fail(&format!("a renewal met {:?}", error.code())),
        }
    }

    /// Sends by one of the two ways, and does it again if a crash hides the result.
    pub fn send(&mut self, from: usize, to: usize, size: usize, thread: Option<ThreadId>) {
        let (peer, serial) = (self.root(to), self.ledger.next_serial());
        let body = content_of(serial, size);
        let id = self.random.bool().then(|| message_id(&serial.to_string()));
        let options = SendOptions { id, thread };
        let sent = match id {
            Some(_) => self.queue(from, |host| host.process.driver.send(peer, &body, options)),
            None => self.call(from, |agent, now| agent.send_with(now, peer, &body, options)),
        };
        if self.note_sent(from, to, &sent, size, thread.is_some())
            && id.is_some()
            && thread.is_none()
        {
            let again = self.call(from, |agent, now| agent.send_with(now, peer, &body, options));
            self.require(again.ok() == id, from, to, "a retry is not the same message");
        }
    }

    pub fn send_file(&mut self, from: usize, to: usize, size: usize) {
        let (peer, mut writer) = (self.root(to), FileWriter::new(secret(&mut self.random)));
        let parts = writer.push(&content_of(self.ledger.next_serial(), size)).unwrap();
        let parts = parts.into_iter().chain(writer.finish().unwrap());
        self.hosts[from].disk.parts.extend((0..).map(|number| (writer.id(), number)).zip(parts));
        let sent = self.queue(from, |host| {
            host.process.driver.send_file(peer, &writer, "notes", FileOptions::default())
        });
        self.note_sent(from, to, &sent, size, false);
    }

    fn queue(&mut self, who: usize, send: impl Fn(&mut Host) -> Result<u64>) -> Result<MessageId> {
        loop {
            let ticket = send(&mut self.hosts[who])?;
            self.turn(who);
            if let Some(result) = self.hosts[who].process.sent.remove(&ticket) {
                return result;
            }
        }
    }

    fn fetch_files(&mut self, who: usize) {
        for file @ (from, id) in self.hosts[who].disk.unfetched.clone() {
            let Some(fetched) = self.download(who, from, id).transpose() else { continue };
            self.hosts[who].disk.unfetched.remove(&file);
            self.hosts[who].process.downloads.remove(&file);
            self.note_fetched(from, who, id, fetched);
        }
    }

    fn download(&mut self, who: usize, from: usize, id: MessageId) -> Result<Option<Vec<u8>>> {
        let peer = self.root(from);
        let Host { agent, process, .. } = &mut self.hosts[who];
        let Some((ticket, bytes)) = process.downloads.get_mut(&(from, id)) else {
            let ticket = process.driver.fetch_file(agent, peer, id)?;
            process.downloads.insert((from, id), (ticket, Vec::new()));
            process.wake_at = testkit::now();
            return Ok(None);
        };
        while let Some(chunk) = process.driver.take_chunk(*ticket)? {
            bytes.extend(chunk.bytes);
            process.wake_at = testkit::now();
            if chunk.is_last {
                return Ok(Some(std::mem::take(bytes)));
            }
        }
        Ok(None)
    }

    fn answer(&mut self, who: usize, prompt: &Prompt) {
        let mut waiting = self.hosts[who].agent.pending_items().into_iter();
        let Some(PendingItem { item, topic, peer, .. }) = waiting.find(|it| it.item == prompt.item)
        else {
            return;
        };
        if self.decide(who, topic, prompt) {
            return;
        }
        let other = peer.map_or(who, |peer| self.number_of(peer));
        if topic == Topic::Pairing && !self.is_reckoning && chance(&mut self.random, 5) {
            self.tell(format_args!("{} declines {}", NAMES[who], NAMES[other]));
            self.ledger.between(who, other).promised_at = None;
            self.ledger.between(who, other).may_end = true;
            return drop(self.call(who, |agent, now| agent.decline(now, item)));
        }
        self.tell(format_args!("{} approves: {topic:?}, {}", NAMES[who], NAMES[other]));
        if topic == Topic::Pairing {
            let memory = &mut self.hosts[who].disk.memories[other];
            (memory.has_approved, memory.pairings) = (true, memory.pairings + 1);
        }
        let host = &self.hosts[who];
        let proof = match host.wallet.sign(host.clock(), &prompt.request) {
            Ok(signature) => Proof::Root { signature },
            Err(_) => return,
        };
        for _ in 0..=u8::from(chance(&mut self.random, 10)) {
            let result = self.call(who, |agent, now| agent.approve(now, item, proof.clone()));
            self.trace(who, format_args!("{result:?}"));
        }
    }
}
