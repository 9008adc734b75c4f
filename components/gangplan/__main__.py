from gangplan.cli import main

main(prog_name="gangplan")
