# What the record and a broker's file show, for reviews and for `atlas insight`.
state:
  insufficient_data: Comparing you with yourself takes 20 trading days, 15 for a baseline and the latest five.
  healthy: Your latest five trading days show no lasting slide from your usual.
  degrading: "Your latest five trading days have slipped against $days earlier ones: $shifts."
  anomalous: "Your latest five trading days are far from $days earlier ones: $shifts."
  recovering: You had a stretch well off your usual, and your latest days are heading back toward it.
easing: You had a stretch below your usual. The latest days look more like you, and it's too soon to call it over.
settling: Your trading changed some weeks ago and has stayed changed, so that is now what I compare you with.
explained: Your latest five trading days were below your usual, but most came with $regime, and they look like your other such days.
context: Most of those days came with $regime.
regime:
  trending: a market you called trending
  choppy: a market you called choppy
  volatile: a market you called wild
  quiet: a market you called slow
  pressure: pressure from outside
shift:
  adherence: you kept to your plan $lately of the time, against $usual
  routine: you did $lately of your routine, against $usual
  error_rate: $lately of your trades had a slip, against $usual
  trade_count: you took $lately trades a day, against $usual
  win_rate: you won $lately of a day's trades, against $usual
  drawdown: your worst dips within a day were deeper
  fee_share: fees took $lately of what your winners made, against $usual
edge: Over $trades you won $wins, and the average trade came to $average.
edge_clear: Allowing for luck, the true average lies between $low and $high.
edge_unclear: Allowing for luck, the true average could be anywhere from $low to $high, so it can't be told from zero.
edge_too_few: Under 20 trades, an average says little.
fees: Over your last $trades trades, fees took $share of what the winners made.
fees_exceed: Over your last $trades trades, fees came to more than the winners made.
twins: $first and $second had their good and bad days together, over $days days with both. They may be one risk under two names.
cycle:
  revenge: Your statement shows you going back in bigger or much faster than usual after a loss, $times.
  greed: Your statement shows your size climbing through a run of wins, $times.
  fear: Your statement shows your size shrinking for several trades after a loss, $times.
habit: On $days of the last seven days I heard you $thought.
thought:
  confirmation: listing only the reasons you were right
  sunk_cost: staying in because of what you'd already put in
  recency: judging everything by the last few trades
  loss_aversion: dreading a loss that your plan allows for
  overconfidence: being surer than anyone can be
  anchoring: holding on to one particular number
  availability: steering by one vivid memory
  hindsight: calling things obvious after they'd happened
  gamblers_fallacy: feeling that a win was due
  dunning_kruger: feeling you'd cracked it
  mental_accounting: treating some of the money as not really yours
  endowment: defending a position because it was yours
