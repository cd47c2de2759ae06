module github.com/structgen/structgen/runtime/provider/openai

go 1.27.0

require (
	github.com/openai/openai-go/v4 v4.15.0
	github.com/structgen/structgen v0.0.0
)

require (
	github.com/coder/websocket v1.8.15 // indirect
	github.com/tidwall/gjson v1.20.7 // indirect
	github.com/tidwall/match v1.1.1 // indirect
	github.com/tidwall/pretty v1.3.0 // indirect
	github.com/tidwall/sjson v1.2.7 // indirect
)

replace github.com/structgen/structgen => ../../..
