from django_tasks_db.apps import TasksAppConfig


class QueueConfig(TasksAppConfig):
    verbose_name = "Cola de tareas"
