extends Object
## Stands in for a C# script that has no code.
