//! Static analysis that runs once per formula, to make evaluation faster.
//!
//! Subexpressions that do not depend on every enclosing variable are marked for memoization. The queries on
//! each pool variable are collected, so that hands with equal query results are enumerated only once.

use super::syntax::{Expr, Op, PoolQueryKind, Variable};
use super::{Definition, ItemId, Program, Value};

/// One way in which a formula uses a variable that is bound to a roll.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum PoolUsage {
    Total,
    Query(PoolQueryKind, Amount),
    /// Passed to a rule, which has its own usages for the parameter at this index.
    AsArgument(ItemId, usize),
    Everything,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Amount {
    Constant(Value),
    Variable(Variable),
}

/// Returns the inputs that the formula reads.
pub(crate) fn plan_evaluation(expr: &mut Expr) -> Vec<usize> {
    mark_pools(expr, 0);
    let inputs = mark_memoized(expr, 0).free_variables.into_iter();
    inputs
        .filter_map(|variable| if let Variable::Input(index) = variable { Some(index) } else { None })
        .collect()
}

fn mark_pools(expr: &mut Expr, local_count: usize) {
    let binds_variable = expr.bound_name().is_some();
    for (index, arg) in expr.args.iter_mut().enumerate() {
        mark_pools(arg, local_count + usize::from(binds_variable && index > 0));
        let may_be_queried =
            matches!((&expr.op, index), (Op::PoolQuery(_) | Op::Let { .. }, 0) | (Op::Apply(_), _));
        if let (true, Op::Variable(variable)) = (may_be_queried, &arg.op) {
            arg.op = Op::Pool(*variable);
        }
    }
    if let Op::Let { usages, .. } = &mut expr.op {
        collect_pool_usages(&expr.args[1], Variable::Local(local_count), usages);
    }
}

/// Adds the usages of `pool` in `expr` to `usages`, without duplicates.
fn collect_pool_usages(expr: &Expr, pool: Variable, usages: &mut Vec<PoolUsage>) {
    let mut add_usage = |usage: PoolUsage| {
        if !usages.contains(&usage) {
            usages.push(usage);
        }
    };
    // An amount must be known before the pool is rolled.
    let find_amount = |arg: Option<&Expr>| match arg.map(|arg| &arg.op) {
        None => Some(Amount::Constant(Value::None)),
        Some(Op::Constant(value)) => Some(Amount::Constant(value.clone())),
        Some(&Op::Variable(earlier)) if matches!(pool, Variable::Local(_)) && earlier < pool => {
            Some(Amount::Variable(earlier))
        }
        _ => None,
    };
    if matches!(expr.op, Op::Variable(variable) if variable == pool) {
        add_usage(PoolUsage::Total);
    }
    for (index, _) in expr
        .args
        .iter()
        .enumerate()
        .filter(|(_, arg)| matches!(arg.op, Op::Pool(variable) if variable == pool))
    {
        match &expr.op {
            Op::PoolQuery(kind) => add_usage(
                find_amount(expr.args.get(1))
                    .map_or(PoolUsage::Everything, |amount| PoolUsage::Query(*kind, amount)),
            ),
            Op::Apply(rule) => add_usage(PoolUsage::AsArgument(*rule, index)),
            Op::Let { usages: inner_usages, .. } => {
                for usage in inner_usages {
                    match usage {
                        PoolUsage::Query(_, Amount::Variable(_)) => add_usage(PoolUsage::Everything),
                        other => add_usage(other.clone()),
                    }
                }
            }
            _ => add_usage(PoolUsage::Total),
        }
    }
    for arg in &expr.args {
        collect_pool_usages(arg, pool, usages);
    }
}

/// Replaces each `AsArgument` with the usages of that rule's parameter.
pub(crate) fn expand_pool_usages(usages: &[PoolUsage], program: &Program) -> Vec<PoolUsage> {
    let mut expanded = Vec::new();
    for usage in usages {
        let replacements = match usage {
            PoolUsage::AsArgument(item, index) => match program.get_definition(*item) {
                Ok(Definition::Rule(rule)) => &rule.parameters[*index].usages[..],
                _ => &[PoolUsage::Total],
            },
            other => std::slice::from_ref(other),
        };
        for usage in replacements {
            if !expanded.contains(usage) {
                expanded.push(usage.clone());
            }
        }
    }
    expanded
}

pub(crate) fn find_input_usages(body: &Expr, input: usize, program: &Program) -> Vec<PoolUsage> {
    let mut usages = Vec::new();
    collect_pool_usages(body, Variable::Input(input), &mut usages);
    expand_pool_usages(&usages, program)
}

struct ExprAnalysis {
    free_variables: Vec<Variable>,
    /// Whether the expression rolls dice, or calls a rule or a process.
    is_costly: bool,
}

/// Wraps in `Op::Memoize` each costly subexpression that reads fewer variables than its parent.
fn mark_memoized(expr: &mut Expr, local_count: usize) -> ExprAnalysis {
    let binds_variable = expr.bound_name().is_some();
    let count_locals = |index: usize| local_count + usize::from(binds_variable && index > 0);
    let analyses: Vec<_> = expr
        .args
        .iter_mut()
        .enumerate()
        .map(|(index, arg)| mark_memoized(arg, count_locals(index)))
        .collect();
    let mut reads: Vec<_> =
        analyses.iter().flat_map(|analysis| analysis.free_variables.iter().copied()).collect();
    if let Op::Variable(variable) | Op::Pool(variable) = expr.op {
        reads.push(variable);
    }
    reads.extend(binds_variable.then_some(Variable::Local(local_count)));
    reads.sort_unstable();
    reads.dedup();

    let is_costly =
        matches!(expr.op, Op::Dice(_) | Op::Apply(_)) || analyses.iter().any(|analysis| analysis.is_costly);
    for (arg, analysis) in expr.args.iter_mut().zip(analyses) {
        // A list must remain a direct argument of the function that folds it, and calls are already memoized.
        if analysis.is_costly
            && analysis.free_variables.len() < reads.len()
            && !matches!(arg.op, Op::For(_) | Op::List | Op::Apply(_))
        {
            *arg = Expr::new(Op::Memoize(analysis.free_variables), vec![arg.take()], arg.span);
        }
    }
    reads.retain(|variable| *variable < Variable::Local(local_count));
    ExprAnalysis { free_variables: reads, is_costly }
}
