from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from msgspec.structs import asdict

from campaigns import access, belongings, words
from campaigns.access import MemberRequest, member_view
from campaigns.web.forms.belongings import ChangeItemForm, ItemForm, MoveForm, known_names
from campaigns.web.responses import dialog, done, posted


@member_view
def add_item(request: MemberRequest, uid: str) -> HttpResponse:
    form = ItemForm(posted(request), access.editable_sheet(request, uid))
    if request.member.is_gm:
        form.offer(known_names(request.campaign))
    return dialog(
        request,
        form,
        lambda: belongings.add_item(request.write, uid, **form.cleaned_data),
        title=_("Add an item"),
        verb=_("Add"),
    )


@member_view
def change_item(request: MemberRequest, uid: str, item: str) -> HttpResponse:
    held = (sheet := access.editable_sheet(request, uid)).inventory.get(item)
    if not held and not posted(request):
        raise Http404
    form = ChangeItemForm(posted(request), sheet, initial=held and asdict(held))
    if held and held.figures:
        del form.fields["name"]
    form.track_changes()
    return dialog(
        request,
        form,
        lambda: belongings.change_item(request.write, uid, item, **form.own_values()),
        title=_("Change the item"),
        verb=_("Save"),
    )


@member_view
def move_item(request: MemberRequest, uid: str, item: str) -> HttpResponse:
    stack = belongings.stacks(sheet := access.editable_sheet(request, uid)).get(item)
    if not stack and not posted(request):
        raise Http404
    form = MoveForm(request, posted(request), sheet, stack)
    return dialog(
        request,
        form,
        lambda: belongings.move(request.write, uid, item, **form.cleaned_data),
        title=words.plain(belongings.label(stack.item)) if stack else _("Item"),
        verb=_("Hand over"),
        # A ruleset gives a key that is free again to the next thing.
        figures=stack and stack.item.name,
    )


@require_POST
@member_view
def ready_item(request: MemberRequest, uid: str, item: str) -> HttpResponse:
    belongings.ready(request.write, uid, item)
    return done(request)
