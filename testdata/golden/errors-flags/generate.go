package golden

type Taken struct{}

//go:generate go tool structgen -schema plain.yaml -type Taken
//go:generate go tool structgen -schema plain.yaml -type 9lives
//go:generate go tool structgen -schema plain.yaml -type A,B
//go:generate go tool structgen -schema plain.yaml -schema plain.yaml
//go:generate go tool structgen -schema plain.yaml -package other
//go:generate go tool structgen -schema plain.yaml -output plain.txt
//go:generate go tool structgen -schema plain.yaml -output sub/plain.go .
//go:generate go tool structgen -package golden
