package golden

//go:generate go tool structgen -schema report.json -type Report
