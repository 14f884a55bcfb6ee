import math

import pytest

from grader.suite import Inline, alternative, mistake, numerical_gradient

from .checks import FINE, ROUGH, assert_gradient, tensors

FUNCTION = "value_and_gradient"
TREES = [
    "a, b: a + b",
    "a, b: a * b",
    "a: a**3",
    "a: a.tanh()",
    "a, b: a.relu() * b",
    "a, b, c: (a * b + c).tanh()",
    "a, b, c: (a**2 + b.tanh()) * c.relu()",
    "a, b: (a**2) ** 0.5 * b**-1",
]
SHARED = [
    "a: a + a",
    "a: a * a",
    "a, b: a * b + a",
    "a, b: (c := a * b) * c",
    "a, b: (c := a * b) + c.tanh()",
    "a, b: (c := a * b).tanh() + c",
    "a, b: (c := a + b) * (c**2 + a).tanh() + c",
    "a, b: ((c := a * b).tanh() * b + c) * (d := c + a) + d**2",
]
WITH_NUMBERS = ["a: a + 2", "a: 1.5 + a", "a: a * -3", "a: 0.5 * a", "a, b: 2 * (1 + a) * b + 0.5"]


def points(random, formulas, repeats=3):
    """No input is 0, where ReLU has no derivative."""
    for formula in formulas * repeats:
        count = formula.partition(":")[0].count(",") + 1
        inputs = [random.choice([-1, 1]) * random.randint(3, 15) / 10 for _ in range(count)]
        yield Inline(f"lambda {formula}"), inputs


@pytest.mark.points(2)
def test_differentiates_each_operation(agree, random):
    agree(points(random, TREES, 5), function=FUNCTION, **ROUGH)


@pytest.mark.points(8)
def test_differentiates_graphs_that_use_a_value_several_times(agree, random):
    agree(points(random, SHARED), function=FUNCTION, **ROUGH)


def test_matches_central_differences_to_five_digits(agree, learner, random):
    agree(points(random, SHARED, 1), function=FUNCTION, **FINE)
    for f, inputs in points(random, ["a, b: (c := a * b).tanh() * c + a**3"]):
        wanted = numerical_gradient(lambda x: math.tanh(x.prod()) * x.prod() + x[0] ** 3, inputs)
        assert_gradient("gradient", learner.value_and_gradient(f, inputs)[1], wanted)


def test_takes_a_plain_number_on_either_side(agree, random):
    agree(points(random, WITH_NUMBERS, 1), function=FUNCTION, **ROUGH)


@pytest.mark.points(2)
def test_handles_zeros_equal_inputs_and_unused_inputs(agree):
    cases = [
        ("a: a.relu()", [0.0]),
        ("a: a**2", [0.0]),
        ("a, b: a * b", [0.0, 2.0]),
        ("a, b: a.tanh() + b.tanh()", [0.5, 0.5]),
        ("a, b: a", [3.0, 4.0]),
    ]
    agree([(Inline(f"lambda {f}"), inputs) for f, inputs in cases], function=FUNCTION, **ROUGH)


def test_backward_sets_grad_in_every_value(agree):
    def chain(module, number):
        first = module.Value(number)
        second = first.tanh()
        third = second.tanh()
        before = first.grad
        third.backward()
        return before, [(node.data, node.grad) for node in (first, second, third)]

    agree([[0.5], [-1.0]], script=chain, **ROUGH)


@pytest.mark.points(11)
def test_takes_linear_time_when_there_are_many_paths(within, agree):
    # 14 additions make 16,384 paths. The arithmetic is exact.
    doubling = Inline("lambda a: [a := a + a.relu() for _ in range(14)][-1]")
    within([(doubling, [1.0]), (doubling, [0.5])], function=FUNCTION, lines=10_000)
    # `node in a_list` is one line however long the list, so only a large graph shows its cost.
    wide = Inline(
        "lambda *xs: sum(sum(sum(x + x for _ in range(30)) for x in xs[i::30]) for i in range(30))"
    )
    agree([(wide, [0.5] * 30), (wide, [1.0] * 900)], function=FUNCTION, **ROUGH)


@alternative(replaces=FUNCTION)
def by_pytorch(f, inputs):
    leaves = tensors(*inputs)
    out = f(*leaves)
    out.backward()
    return out.item(), [0.0 if leaf.grad is None else leaf.grad.item() for leaf in leaves]


class _Node:
    def __init__(self, data, *edges):
        self.data, self.grad, self.edges = data, 0.0, edges
        self.depth = max((node.depth + 1 for node, _ in edges), default=0)

    def __add__(self, other):
        other = other if isinstance(other, _Node) else type(self)(other)
        return type(self)(self.data + other.data, (self, 1), (other, 1))

    def __mul__(self, other):
        other = other if isinstance(other, _Node) else type(self)(other)
        return type(self)(self.data * other.data, (self, other.data), (other, self.data))

    __radd__, __rmul__ = __add__, __mul__

    def __pow__(self, k):
        return type(self)(self.data**k, (self, k * self.data ** (k - 1)))

    def tanh(self):
        return type(self)(math.tanh(self.data), (self, math.cosh(self.data) ** -2))

    def relu(self):
        return type(self)(max(self.data, 0), (self, self.data > 0))

    def breadth_first(self):
        nodes, seen = [self], {self}
        for node in nodes:
            for operand, _ in node.edges:
                if operand not in seen:
                    seen.add(operand)
                    nodes.append(operand)
        return nodes

    def order(self):
        return sorted(self.breadth_first(), key=lambda node: -node.depth)

    def receive(self, gradient):
        self.grad += gradient

    def backward(self):
        self.grad = 1.0
        for node in self.order():
            for operand, derivative in node.edges:
                operand.receive(derivative * node.grad)


@alternative
class ByDepthOfTheNodes(_Node):
    pass


@mistake(
    "The gradients are wrong when a Value is used several times. Add up what it receives, "
    "with +=, and pass that on only when it has received everything.",
    "wrong",
    match="failures",
)
class OverwritesTheGradient(_Node):
    def receive(self, gradient):
        self.grad = gradient


@mistake(
    "A Value that is used several times passes its gradient on more than once, so a part is "
    "counted again. Visit each node once, in reverse topological order.",
    "wrong",
)
class PassesTheGradientOnAgain(_Node):
    def order(self):
        yield self
        for operand, _ in self.edges:
            yield from operand.order()


@mistake(
    "The gradients are right, but the work grows with the number of paths, which can be "
    "exponential. Sort the nodes topologically, and visit each one once.",
    "slow",
)
class FollowsEveryPath(_Node):
    def backward(self, gradient=1.0):
        self.grad += gradient
        for operand, derivative in self.edges:
            operand.backward(gradient * derivative)


@mistake("Your ReLU has derivative 1 at 0. Compare with > 0, not >= 0.", "slip", replaces=FUNCTION)
def slope_1_at_0(f, inputs):
    class Value(_Node):
        def relu(self):
            return Value(max(self.data, 0), (self, self.data >= 0))

    leaves = [Value(number) for number in inputs]
    out = f(*leaves)
    out.backward()
    return out.data, [leaf.grad for leaf in leaves]
