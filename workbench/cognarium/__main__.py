from cognarium.cli import main

main()
