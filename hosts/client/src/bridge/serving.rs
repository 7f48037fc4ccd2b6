//! Passing a contact's requests to the one address at which a shared service runs.

use std::sync::Arc;

use handfast::driver::{Driver, ServiceRequest};
use handfast::{RootId, ServiceResponse};
use hyper_util::client::legacy::Client;
use hyper_util::client::proxy::matcher::Matcher;
use hyper_util::rt::TokioExecutor;

use super::exchange::{Arriving, Ticket, from_hyper, to_hyper};
use crate::engine::now;
use crate::error::{Error, Result};
use crate::host::Host;
use crate::http::{Dialler, deepest_cause};

struct Service {
    http: Client<Dialler, Arriving>,
    address: String,
    report: Box<dyn Fn(&str) + Send + Sync>,
}

impl Host {
    /// Passes the requests of a share to its `address`, in the background, until the agent stops.
    /// `report` is told why a request could not be passed on.
    pub async fn serve(
        &self,
        peer: RootId,
        service: &str,
        address: &str,
        report: impl Fn(&str) + Send + Sync + 'static,
    ) -> Result<()> {
        let (name, shared) = (service.to_owned(), Some(address.to_owned()));
        let serving = Ticket::new(self, move |driver| driver.serve(peer, &name, shared)).await?;
        // A kept connection may be closed just as a request leaves, whose outcome is then unknown.
        let http = Client::builder(TokioExecutor::new())
            .pool_max_idle_per_host(0)
            .build(Dialler::new(Matcher::builder().build_lossy(), false));
        let service = Arc::new(Service { http, address: address.into(), report: Box::new(report) });
        let host = self.detached();
        let next = move |driver: &mut Driver, serving| {
            let next = driver.next_request(serving)?;
            Ok(next.map(|it| (Ticket::of(host.clone(), it.ticket), it.request)))
        };
        tokio::spawn(async move {
            while let Ok((ticket, request)) = serving.until(next.clone()).await {
                tokio::spawn(service.clone().pass_on(ticket.into(), request));
            }
        });
        Ok(())
    }
}

impl Service {
    /// Hangs up on the service as soon as the exchange breaks off.
    async fn pass_on(self: Arc<Self>, ticket: Arc<Ticket>, request: ServiceRequest) {
        let broken = ticket.until(|driver, ticket| driver.body_room(ticket).map(|_| None::<()>));
        tokio::select! {
            _ = broken => {}
            outcome = self.exchange(&ticket, request) => if let Err(Error::Other(cause)) = outcome {
                (self.report)(&format!("{}: {}", self.address, deepest_cause(&*cause)));
            },
        }
        // The connection may hold the ticket for a while yet.
        ticket.act(Driver::cancel);
    }

    async fn exchange(&self, ticket: &Arc<Ticket>, request: ServiceRequest) -> Result<()> {
        let ServiceRequest { method, url, headers, has_body } = request;
        let head = hyper::Request::builder().method(&*method).uri(url);
        let head = to_hyper(headers).fold(head, |head, (name, value)| head.header(name, value));
        let request = head.body(Arriving::new(ticket.clone(), !has_body));
        let request = request.inspect_err(|_| ticket.act(Driver::refuse_request));
        let response = self.http.request(request.map_err(Error::other)?).await;
        if response.as_ref().is_err_and(|error| error.is_connect()) {
            ticket.act(Driver::refuse_request);
        }
        let (head, body) = response.map_err(Error::other)?.into_parts();
        let response = ServiceResponse {
            status: head.status.as_u16().into(),
            headers: from_hyper(&head.headers),
        };
        ticket.act(|driver, ticket| {
            if driver.answer_request(now(), ticket, response).is_err() {
                driver.cancel(ticket);
            }
        });
        ticket.send(body).await
    }
}
