"""Made-up imported trades."""

from decimal import Decimal

from atlas.domain.trading.trades import Side, Trade


def trade(closed_at, net, **fields):
    net = Decimal(str(net))
    usual = {"instrument": "ES", "side": Side.LONG, "quantity": Decimal(1), "currency": "USD", "opened_at": None}
    money = {"entry_price": None, "exit_price": Decimal("6100.25"), "gross": net, "fees": Decimal(0), "net": net}
    return Trade(closed_at=closed_at, fingerprint=f"{closed_at}/{net}", **(usual | money | fields))
