package golden

//go:generate go tool structgen -schema awkward.json -type Awkward
