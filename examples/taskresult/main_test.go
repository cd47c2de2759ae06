package main

func Example() {
	main()
	// Output:
	// {TaskID:t-42 Status:done Summary:Renamed the "legacy" flag Retries:2 Risks:[old scripts break]}
	// parse TaskResult: the reply is cut off: /summary: expected the rest of the string
}
