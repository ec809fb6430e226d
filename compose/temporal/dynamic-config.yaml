# What Atlas asks of any Temporal server. docs/production.md#the-temporal-server says why.
matching.enableFairness: [{value: true}]
matching.numTaskqueueReadPartitions: [{value: 1}]
matching.numTaskqueueWritePartitions: [{value: 1}]
history.transferProcessorMaxPollRPS: [{value: 1000}]
history.timerProcessorMaxPollRPS: [{value: 1000}]
history.transferProcessorUpdateAckInterval: [{value: 2s}]
