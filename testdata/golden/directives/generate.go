package golden

//go:generate go tool structgen -schema order.yaml -type Order
//go:generate go tool structgen -schema user.yaml -type User
//go:generate go tool structgen -schema item.yaml -type OrderItem
