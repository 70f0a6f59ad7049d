from jounce import Phase, system
from jounce.components import Body
from jounce.engine.compiler.stock_keys import StockKeys
from jounce.engine.ecs.query import query_of
from jounce.systems import find_ground
from jounce.systems.wheels import width


@system(Phase.FORCES)
def own(body: Body) -> None:
    body.push(body.velocity, body.position)


def test_only_stock_systems_are_remembered_and_only_until_a_global_is_rebound(monkeypatch):
    keys, stock = StockKeys(), query_of(find_ground)
    keys.remember({stock: "a", query_of(own): "b"})
    assert keys.current() == {stock: "a"}
    monkeypatch.setattr(width, "ROUGHNESS", 0.2)
    assert keys.current() == {}
