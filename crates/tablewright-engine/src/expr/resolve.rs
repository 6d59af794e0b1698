//! Name resolution. Precedence is variables, then items of the formula's own system, then built-ins.

use std::ops::RangeInclusive;

use compact_str::CompactString;

use super::builtins::{BUILTINS, UNBOUNDED, find_builtin};
use super::syntax::{Expr, Op, PoolQueryKind, Variable, suggest_dice_notation};
use super::{Context, EvalError, EvalResult, ItemId, ItemKind, SystemId};
use crate::source::{Code, Help, Span, normalize_name, suggest_nearest, suggest_or_list};

pub(crate) struct Resolver<'a> {
    context: Context<'a>,
    locals: Vec<CompactString>,
    dependencies: Vec<(ItemId, Span)>,
}

impl<'a> Resolver<'a> {
    pub(crate) fn resolve(expr: &mut Expr, context: Context<'a>) -> EvalResult<Vec<(ItemId, Span)>> {
        let mut resolver = Self { context, locals: Vec::new(), dependencies: Vec::new() };
        resolver.resolve_expr(expr)?;
        Ok(resolver.dependencies)
    }

    fn resolve_expr(&mut self, expr: &mut Expr) -> EvalResult<()> {
        if let Op::Name(name) = &expr.op
            && let Some(variable) = self.find_variable(name)
        {
            expr.op = Op::Variable(variable);
        } else if let Op::Call = expr.op {
            let callee = expr.args.remove(0);
            self.resolve_call(&callee, expr).map_err(|error| error.at(callee.span))?;
        } else if let Some((system, name)) = self.parse_item_path(expr, false) {
            let item = self
                .find_item(system, &name, true)
                .ok_or_else(|| self.build_unknown_name_error(system, &name).at(expr.span))?;
            expr.args.clear();
            self.resolve_item(item, expr).map_err(|error| error.at(expr.span))?;
        }
        let (bound_name, outer_count) =
            (expr.bound_name().map(|name| normalize_name(name)), self.locals.len());
        for (index, arg) in expr.args.iter_mut().enumerate() {
            self.locals.extend(bound_name.clone().filter(|_| index == 1));
            self.resolve_expr(arg)?;
        }
        self.locals.truncate(outer_count);
        Ok(())
    }

    fn find_variable(&self, name: &str) -> Option<Variable> {
        let name = normalize_name(name);
        let input = || {
            self.context.inputs.iter().rfind(|input| input.0 == name).map(|input| Variable::Input(input.1))
        };
        self.locals.iter().rposition(|local| *local == name).map(Variable::Local).or_else(input)
    }

    /// `name`, or `system.name`.
    fn parse_item_path(&self, expr: &Expr, is_call: bool) -> Option<(Option<SystemId>, CompactString)> {
        match (&expr.op, expr.args.first().map(|first| &first.op)) {
            (Op::Name(name), _) => Some((None, name.clone())),
            (Op::Field(name), Some(Op::Name(prefix))) => {
                let system = self.context.names.find_system(prefix)?;
                // A variable or item named `prefix` shadows the system. An item does not if the system
                // defines `name`.
                let is_shadowed = self.find_variable(prefix).is_some()
                    || (self.find_item(None, prefix, true).is_some()
                        && self.find_item(Some(system), name, true).is_none());
                (is_call || !is_shadowed).then(|| (Some(system), name.clone()))
            }
            _ => None,
        }
    }

    fn find_item(&self, system: Option<SystemId>, name: &str, prefers_table: bool) -> Option<ItemId> {
        let (names, system) = (self.context.names, system.or(self.context.system)?);
        names.find_item(system, name, prefers_table).or_else(|| names.find_item(system, name, false))
    }

    fn resolve_call(&mut self, callee: &Expr, expr: &mut Expr) -> EvalResult<()> {
        let Some((system, name)) = self.parse_item_path(callee, true) else {
            if let Op::Name(prefix) = &callee.args[0].op {
                let help = suggest_or_list(prefix, self.context.names.system_names());
                return Err(EvalError::new(Code::UnknownName, format!("unknown system `{prefix}`"), help)
                    .at(callee.args[0].span));
            }
            return Err(EvalError::new(
                Code::FormulaSyntax,
                "only a rule or a function can be called",
                "use `[…]` to look up a row, a column or an item",
            ));
        };
        if let Some(item) = self.find_item(system, &name, false) {
            return self.resolve_item(item, expr);
        }
        match system.is_none().then(|| resolve_builtin(&normalize_name(&name), expr)).flatten() {
            Some(result) => result,
            None => Err(self.build_unknown_name_error(system, &name)),
        }
    }

    fn resolve_item(&mut self, id: ItemId, expr: &mut Expr) -> EvalResult<()> {
        let item = &self.context.names.items[id.0];
        self.dependencies.push((id, expr.span));
        expr.op = match &item.kind {
            ItemKind::Table => Op::Table(id),
            ItemKind::Callable(None) => return Err(EvalError::AlreadyReported),
            ItemKind::Callable(Some(parameters)) if parameters.len() == expr.args.len() => Op::Apply(id),
            ItemKind::Callable(Some(parameters)) => {
                let signature = format!("{}({})", normalize_name(&item.name), parameters.join(", "));
                return Err(build_arity_error(
                    &signature,
                    parameters.len()..=parameters.len(),
                    expr.args.len(),
                ));
            }
        };
        Ok(())
    }

    fn build_unknown_name_error(&self, system: Option<SystemId>, name: &str) -> EvalError {
        let names = self.context.names;
        let searched_system = system.or(self.context.system);
        if searched_system.is_some_and(|searched_system| names.is_incomplete(searched_system)) {
            return EvalError::AlreadyReported;
        }
        let mut candidates: Vec<_> = names
            .items
            .iter()
            .filter(|item| Some(item.system) == searched_system)
            .map(|item| normalize_name(&item.name))
            .collect();
        if let Some(system) = system {
            let system = names.system_names().nth(system.0).map_or("", |name| name);
            return EvalError::new(
                Code::UnknownName,
                format!("`{system}` has no rule or table `{name}`"),
                suggest_or_list(name, candidates),
            );
        }
        candidates
            .extend(self.locals.iter().chain(self.context.inputs.iter().map(|input| &input.0)).cloned());
        candidates
            .extend(names.system_names().cloned().chain(BUILTINS.iter().map(|builtin| builtin.name.into())));
        let other_system_item =
            names.items.iter().find(|item| normalize_name(&item.name) == normalize_name(name));
        let help = match () {
            () if self.find_variable(name).is_some() => {
                format!("`{name}` is a variable: remove the parentheses, or write `*` to multiply").into()
            }
            () if names.find_system(name).is_some() => {
                format!("`{name}` is a system: name one of its rules or tables, as in `{name}.…`").into()
            }
            () if find_builtin(&normalize_name(name)).is_some() => {
                format!("`{name}` is a function: write `{name}(…)`").into()
            }
            () => (other_system_item.map(|item| Help::suggest(&names.get_qualified_name(item))))
                .or_else(|| suggest_dice_notation(name).map(Help::from))
                .or_else(|| suggest_nearest(name, candidates))
                .unwrap_or_else(|| {
                    format!("define it as a rule, or write \"{name}\" in double quotes if it is text").into()
                }),
        };
        EvalError::new(Code::UnknownName, format!("unknown name `{name}`"), help)
    }
}

fn build_arity_error(
    signature: &str,
    expected_counts: RangeInclusive<usize>,
    argument_count: usize,
) -> EvalError {
    let name = signature.split('(').next().unwrap_or(signature);
    let expected = match expected_counts.into_inner() {
        (1, 1) => "1 argument".into(),
        (1, UNBOUNDED) => "at least 1 argument".into(),
        (min, UNBOUNDED) => format!("at least {min} arguments"),
        (min, max) if min == max => format!("{min} arguments"),
        (min, max) => format!("{min} to {max} arguments"),
    };
    let message = format!("`{name}` takes {expected}, found {argument_count}");
    EvalError::new(Code::FormulaSyntax, message, format!("call it as `{signature}`"))
}

/// Turns a call into a built-in, if there is one of that name.
fn resolve_builtin(name: &str, expr: &mut Expr) -> Option<EvalResult<()>> {
    let builtin = find_builtin(name)?;
    if !builtin.argument_counts.contains(&expr.args.len()) {
        return Some(Err(build_arity_error(
            &format!("{name}({})", builtin.parameters),
            builtin.argument_counts.clone(),
            expr.args.len(),
        )));
    }
    expr.op = (builtin.create_op)();
    match (&expr.op, &expr.args[0].op) {
        (Op::PoolQuery(PoolQueryKind::Size), &Op::Compare(comparison)) => {
            let mut operands = expr.args.remove(0).args;
            let is_reversed = matches!(operands[0].op, Op::Constant(_));
            if is_reversed {
                operands.reverse();
            }
            (expr.op, expr.args) = (
                Op::PoolQuery(PoolQueryKind::Count(if is_reversed {
                    comparison.swap_sides()
                } else {
                    comparison
                })),
                operands,
            );
        }
        (Op::PoolQuery(PoolQueryKind::Highest | PoolQueryKind::Lowest), _) if expr.args.len() == 1 => {
            expr.args.push(Expr::constant(1, expr.span))
        }
        _ => {}
    }
    Some(Ok(()))
}
