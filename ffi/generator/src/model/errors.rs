//! Reads the `codes!` tables.

use anyhow::{Result, ensure};
use syn::parse::ParseStream;

use super::ErrorRow;
use super::source::Source;

pub fn read(source: &Source) -> Result<Vec<ErrorRow>> {
    let mut rows = Vec::new();
    for item in source.items() {
        if let syn::Item::Macro(call) = item
            && call.mac.path.is_ident("codes")
        {
            rows.extend(call.mac.parse_body_with(table)?);
        }
    }
    rows.sort_by_key(|row| row.number);
    for pair in rows.windows(2) {
        ensure!(pair[0].number != pair[1].number, "two errors have number {}", pair[0].number);
    }
    Ok(rows)
}

fn table(input: ParseStream) -> syn::Result<Vec<ErrorRow>> {
    let row = |input: ParseStream| {
        Ok(ErrorRow {
            number: input.parse::<syn::LitInt>()?.base10_parse()?,
            name: input.parse::<syn::Ident>()?.to_string().to_lowercase(),
            remedy: input.parse::<syn::Ident>()?.to_string(),
            message: input.parse::<syn::LitStr>()?.value(),
        })
    };
    Ok(input.parse_terminated(row, syn::Token![;])?.into_iter().collect())
}
