"""How the de Solla Price test is shown."""
