"""Agents whose slots take their lists from a type: Dialogflow and Snips."""
