"""From a blueprint to a plan, and from a plan to the disk.

resolve -> assemble -> guard -> merge -> Plan -> transaction. Only the last step writes.
"""
