package gemini

import (
	"slices"

	"google.golang.org/genai"

	"github.com/structgen/structgen/runtime/provider"
	"github.com/structgen/structgen/runtime/provider/internal/adapter"
)

// params copies the system instruction and the HTTP options too, as the SDK writes defaults into them.
func (m Model) params(plan adapter.Plan) ([]*genai.Content, *genai.GenerateContentConfig) {
	contents, config := slices.Clip(m.Contents), copyOf(m.Config)
	config.HTTPOptions = copyOf(config.HTTPOptions)
	system := copyOf(config.SystemInstruction)
	system.Parts = slices.Clip(system.Parts)
	for _, message := range plan.WithoutBlanks() {
		switch message.Role {
		case adapter.System:
			system.Parts = append(system.Parts, genai.NewPartFromText(message.Content))
		case adapter.Assistant:
			contents = append(contents, genai.NewContentFromText(message.Content, genai.RoleModel))
		default:
			contents = append(contents, genai.NewContentFromText(message.Content, genai.RoleUser))
		}
	}
	if config.SystemInstruction = nil; len(system.Parts) > 0 {
		config.SystemInstruction = system
	}
	if plan.Mode != provider.Prompt {
		setSchema(config, plan)
	}
	return contents, config
}

// setSchema puts the schema into the finished body, because the SDK passes the
// config through maps, which sorts properties and rounds large numbers.
func setSchema(config *genai.GenerateContentConfig, plan adapter.Plan) {
	config.ResponseMIMEType, config.ResponseSchema, config.ResponseJsonSchema = "", nil, nil
	if plan.Mode == provider.Native {
		config.ResponseMIMEType = "application/json"
		editBody(config.HTTPOptions, func(body map[string]any) {
			if generation, ok := body["generationConfig"].(map[string]any); ok {
				generation["responseJsonSchema"] = plan.Format.Schema
			}
		})
		return
	}
	function := &genai.FunctionDeclaration{Name: plan.Format.Name, Description: plan.Description, ParametersJsonSchema: plan.Format.Schema}
	config.Tools, config.ToolConfig = nil, copyOf(config.ToolConfig)
	config.ToolConfig.FunctionCallingConfig = &genai.FunctionCallingConfig{
		Mode: genai.FunctionCallingConfigModeAny, AllowedFunctionNames: []string{function.Name},
	}
	editBody(config.HTTPOptions, func(body map[string]any) {
		body["tools"] = []*genai.Tool{{FunctionDeclarations: []*genai.FunctionDeclaration{function}}}
	})
}

// editBody does not use ExtraBody, since that of a request hides that of the client.
func editBody(options *genai.HTTPOptions, edit func(body map[string]any)) {
	own := options.ExtrasRequestProvider
	options.ExtrasRequestProvider = func(body map[string]any) map[string]any {
		if edit(body); own != nil {
			return own(body)
		}
		return body
	}
}

// copyOf returns a shallow copy, or a zero value for nil.
func copyOf[T any](original *T) *T {
	duplicate := new(T)
	if original != nil {
		*duplicate = *original
	}
	return duplicate
}
