"""The repairs that are raised, and when each is withdrawn. Their dialogs are in `repairs`.

Deleting a repair also forgets that the user ignored it. So none is deleted on unloading.
"""
