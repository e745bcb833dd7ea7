"""Saying why a request was not carried out."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.middleware import from_script


def problem(request: HttpRequest, message: str, status: int) -> HttpResponse:
    if from_script(request):
        return HttpResponse(message, "text/plain; charset=utf-8", status=status)
    return render(request, "problem.html", {"message": message}, status=status)
