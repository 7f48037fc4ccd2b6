//! Reads the list of calls and finds each in the source.

use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use heck::ToSnakeCase;
use syn::{FnArg, Item, Pat, ReturnType, Signature};

use super::forms::{self, Form};
use super::source::{Source, doc, spelling};
use super::types::{Types, wrapped};
use super::{Api, Call, Named, Param, Passing, Shape, Type, errors};

impl Api {
    /// `list` is the text of `ffi/calls.txt`, and `core` the folder that holds `lib.rs`.
    pub fn read(core: &Path, list: &str) -> Result<Self> {
        let source = Source::read(core)?;
        let forms = forms::read(list)?;
        let mut types = Types::new(&source, &forms);
        let (remedy, details) = (types.named("Remedy")?, types.named("Details")?);
        let mut calls = Vec::<Call>::new();
        let mut unlisted: Vec<_> =
            source.public_methods("Agent").map(|it| format!("Agent::{}", it.sig.ident)).collect();

        for (line, number) in list.lines().zip(1..) {
            let place = || format!("ffi/calls.txt:{number}: {line}");
            let words = forms::words(line);
            unlisted.retain(|method| !words.contains(&method.as_str()));
            let (path, name, nullable) = match words[..] {
                [] | ["rust-only", _] => continue,
                [word, _] if Form::named(word).is_some() => continue,
                [path] => (path, None, None),
                [path, "as", name] => (path, Some(name), None),
                [path, "nullable", param] => (path, None, Some(param)),
                _ => bail!(
                    "{}: write `PATH`, `PATH as NAME`, `PATH nullable PARAM`, `rust-only PATH` or `FORM TYPE`",
                    place()
                ),
            };
            let mut call = find(&source, &mut types, path, name).with_context(place)?;
            if let Some(name) = nullable {
                let mut strings = call.params.iter_mut().filter(|it| it.ty == Type::String);
                let param = strings.find(|it| it.name == name).context("no such string parameter");
                param.with_context(place)?.is_nullable = true;
            }
            ensure!(
                calls.iter().all(|other| other.symbol() != call.symbol()),
                "{}: the name is taken, so give another with `as`",
                place()
            );
            calls.push(call);
        }
        for name in forms.keys() {
            let is_used = types.found.iter().any(|named| named.name == *name);
            ensure!(is_used, "ffi/calls.txt declares `{name}`, which no call uses");
        }
        let errors = errors::read(&source)?;
        Ok(Self {
            calls,
            types: types.found,
            errors,
            details,
            remedy,
            unlisted,
            exposures: Default::default(),
        })
    }
}

fn find(source: &Source, types: &mut Types, path: &str, rename: Option<&str>) -> Result<Call> {
    let mut module: Vec<String> = path.split("::").map(Into::into).collect();
    let name = module.pop().unwrap_or_default();
    let this = module.last().filter(|last| last.starts_with(char::is_uppercase));
    let this = this.map(|this| types.named(this)).transpose()?;

    let (path, doc, signature) = match &this {
        None => {
            let Some(Item::Fn(function)) = source.exported(&module, &name) else {
                bail!("no such public function");
            };
            (format!("handfast::{path}"), doc(&function.attrs), function.sig.clone())
        }
        Some(this) if name == "from_str" && source.implements(&this.name, "FromStr") => (
            format!("str::parse::<{}>", this.path),
            format!("Checks the text of `{}` and gives its normal form.", this.name),
            syn::parse_quote!(fn from_str(text: &str) -> Result<Self>),
        ),
        Some(this) if name == "from" => {
            let method = source.conversion(&this.name).context("it needs exactly one `From`")?;
            let doc = format!("The `{}` of this value.", this.name);
            (format!("{}::from", this.path), doc, method.sig.clone())
        }
        Some(this) => {
            let method = source.public_methods(&this.name).find(|it| it.sig.ident == name);
            let method = method.context("no such public method")?;
            (format!("{}::{name}", this.path), doc(&method.attrs), method.sig.clone())
        }
    };
    let mut call = Call {
        owner: this.clone().filter(|this| this.shape == Shape::Handle),
        name: rename.map_or(name, Into::into),
        path,
        doc,
        receiver: None,
        params: Vec::new(),
        returns: None,
        returns_as: Passing::Value,
        fallible: false,
    };
    read_signature(&mut call, &signature, types, this)?;
    check(&call)?;
    Ok(call)
}

fn read_signature(
    call: &mut Call,
    signature: &Signature,
    types: &mut Types,
    this: Option<Rc<Named>>,
) -> Result<()> {
    ensure!(signature.generics.type_params().next().is_none(), "a generic function cannot cross");
    let this = this.as_ref().map_or("", |this| &this.name);
    for input in &signature.inputs {
        let (name, ty) = match input {
            FnArg::Receiver(receiver) if call.owner.is_some() => {
                call.receiver = Some(types.passed(&receiver.ty, this)?.1);
                continue;
            }
            FnArg::Receiver(receiver) => (this.to_snake_case(), &receiver.ty),
            FnArg::Typed(typed) => match &*typed.pat {
                Pat::Ident(pattern) => (pattern.ident.to_string(), &typed.ty),
                pattern => bail!("the parameter `{}` needs a plain name", spelling(pattern)),
            },
        };
        let (ty, passing) = types.passed(ty, this).with_context(|| format!("in `{name}`"))?;
        call.params.push(Param { name, ty, passing, is_nullable: false });
    }
    if let ReturnType::Type(_, result) = &signature.output {
        let success = wrapped(result, "Result");
        call.fallible = success.is_some();
        let result = success.unwrap_or(result);
        if spelling(result) != "()" {
            let (ty, passing) = types.passed(result, this).context("in the result")?;
            (call.returns, call.returns_as) = (Some(ty), passing);
        }
    }
    Ok(())
}

fn check(call: &Call) -> Result<()> {
    for Param { name, ty, .. } in &call.params {
        ensure!(!ty.any(&|ty| *ty == Type::ErrorCode), "`{name}` takes an error code in");
        let is_open = |named: &Named| named.open && matches!(named.shape, Shape::Record(_));
        ensure!(
            !ty.any(&|ty| matches!(ty, Type::Named(named) if is_open(named))),
            "`{name}` takes in a non-exhaustive struct, which only the core can build"
        );
    }
    let receiver = call.owner.as_ref().zip(call.receiver);
    let params = call.params.iter().filter_map(|param| match &param.ty {
        Type::Named(named) if named.shape == Shape::Handle => Some((named, param.passing)),
        _ => None,
    });
    let handles: Vec<_> = receiver.into_iter().chain(params).collect();
    ensure!(
        handles.iter().all(|it| it.1 != Passing::Value),
        "a handle must be passed by reference"
    );
    // Handles are locked in the order given, so one order for all calls rules out a deadlock.
    let rank = |name: &str| ["Driver", "Agent"].iter().position(|it| *it == name).unwrap_or(2);
    ensure!(
        handles.is_sorted_by(|a, b| rank(&a.0.name) < rank(&b.0.name)),
        "handles come in the order `Driver`, `Agent`, then one other"
    );
    if let Some(result) = &call.returns {
        ensure!(!result.any(&|ty| ty.shape() == Some(&Shape::Secret)), "a secret would come out");
        let lent = result.shape() == Some(&Shape::Handle) && call.returns_as != Passing::Value;
        ensure!(!lent, "a handle cannot be returned by reference");
    }
    Ok(())
}
