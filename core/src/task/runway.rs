//! What is left of a budget, and whether it lasts. Whatever the reports do not show stays unknown.

use crate::error::{ErrorCode, Result, ensure};
use crate::grant::Amounts;
use crate::time::{HOUR, Timestamp};
use crate::wire::codec;

/// The highest rate that every binding can hold.
const MAX_RATE: u64 = (1 << 53) - 1;

/// What a task had used, from its start until some moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct UsageReport {
    /// The moment.
    pub at: Timestamp,
    /// The totals. Leave out what you do not know.
    pub usage: Amounts,
}

codec!(UsageReport { at, usage });

/// How much of a task's budget is left, and whether it will last until the deadline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Runway {
    /// The tokens.
    pub tokens: Gauge,
    /// The money.
    pub cost: Gauge,
    /// The running time.
    pub duration_ms: Gauge,
    /// Whether all three last to the deadline, if that is known.
    pub lasts: Option<bool>,
}

codec!(Runway { tokens, cost, duration_ms, lasts });

/// The use of one amount in a budget. A missing value means unknown, never zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gauge {
    /// The latest total.
    pub used: Option<u64>,
    /// What is left, where there is a limit.
    pub left: Option<u64>,
    /// The mean rate between the first report and the last.
    pub per_hour: Option<u64>,
    /// Whether what is left lasts to the deadline at that rate.
    pub lasts: Option<bool>,
}

codec!(Gauge { used, left, per_hour, lasts });

/// Works out the runway from cumulative `reports`, oldest first.
///
/// ```
/// use handfast::{Timestamp, grant::Amounts, task::{UsageReport, runway}};
///
/// let tokens = |count| Amounts { tokens: Some(count), ..Amounts::default() };
/// let report = |secs, count| UsageReport { at: Timestamp::from_secs(secs), usage: tokens(count) };
/// let reports = [report(0, 0), report(600, 400)];
/// let gauge = runway(&tokens(1000), Timestamp::from_secs(3600), &reports)?.tokens;
/// assert_eq!((gauge.left, gauge.per_hour, gauge.lasts), (Some(600), Some(2400), Some(false)));
/// # Ok::<(), handfast::Error>(())
/// ```
pub fn runway(budget: &Amounts, deadline: Timestamp, reports: &[UsageReport]) -> Result<Runway> {
    let mut meter = Meter::default();
    for (report, position) in reports.iter().zip(1..) {
        meter = meter.after(report).map_err(|error| error.at(position))?;
    }
    Ok(meter.runway(budget, deadline))
}

/// All that the runway needs of any number of reports.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Meter {
    pub latest: Timestamp,
    tokens: Option<Span>,
    cost: Option<Span>,
    duration_ms: Option<Span>,
}

codec!(Meter { latest, tokens, cost, duration_ms });

/// The first and the last reading of one amount.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Span {
    first: (Timestamp, u64),
    last: (Timestamp, u64),
}

codec!(Span { first, last });

impl Meter {
    pub fn after(mut self, report: &UsageReport) -> Result<Self> {
        ensure(self.latest <= report.at, ErrorCode::USAGE_DECREASED)?;
        self.latest = report.at;
        let spans = [&mut self.tokens, &mut self.cost, &mut self.duration_ms];
        for (span, amount) in spans.into_iter().zip(report.usage.each()) {
            let Some(amount) = amount else { continue };
            let reading = (report.at, amount);
            let span = span.get_or_insert(Span { first: reading, last: reading });
            ensure(span.last.1 <= amount, ErrorCode::USAGE_DECREASED)?;
            span.last = reading;
        }
        Ok(self)
    }

    pub fn runway(&self, budget: &Amounts, deadline: Timestamp) -> Runway {
        let tokens = gauge(self.tokens, budget.tokens, deadline);
        let cost = gauge(self.cost, budget.cost, deadline);
        let duration_ms = gauge(self.duration_ms, budget.duration_ms, deadline);
        let each = [tokens.lasts, cost.lasts, duration_ms.lasts];
        let lasts = if each.contains(&Some(false)) {
            Some(false)
        } else {
            each.into_iter().min().flatten()
        };
        Runway { tokens, cost, duration_ms, lasts }
    }
}

fn gauge(span: Option<Span>, limit: Option<u64>, deadline: Timestamp) -> Gauge {
    let Some(Span { first, last: (at, used) }) = span else {
        return Gauge {
            used: None,
            left: None,
            per_hour: None,
            lasts: limit.is_none().then_some(true),
        };
    };
    let (spent, elapsed) =
        (u128::from(used.saturating_sub(first.1)), at.since(first.0).as_millis());
    let rate = (elapsed > 0).then(|| (spent * HOUR.as_millis()).div_ceil(elapsed));
    let lasts = match limit.map(|limit| limit.checked_sub(used)) {
        None => Some(true),
        Some(None) => Some(false),
        Some(Some(_)) if at >= deadline => Some(true),
        Some(Some(left)) => {
            rate.map(|_| spent * deadline.since(at).as_millis() <= u128::from(left) * elapsed)
        }
    };
    Gauge {
        used: Some(used),
        left: limit.map(|limit| limit.saturating_sub(used)),
        per_hour: rate.map(|rate| u64::try_from(rate).unwrap_or(MAX_RATE).min(MAX_RATE)),
        lasts,
    }
}
