# A number with its noun, as other lines take it.
days: {one: one day, many: $number days}
trading_days: {one: one trading day, many: $number trading days}
times: {one: once, many: $number times}
trades: {one: 1 trade, many: $number trades}
open_positions: {one: 1 position that is still open, many: $number positions that are still open}
